"""Run, grade, audit and compare: plans in, trials and summaries out."""
