# Audits graders of two other tools. It needs: pip install inspect-ai autoevals
cases:
  - {input: What is the capital of Peru?, reference: Lima, answer: The capital of Peru is Lima, label: true}
  - {input: Which planet is the largest?, reference: Jupiter, answer: The largest planet is Jupiter, label: true}
  - {input: How many sides has a hexagon?, reference: 6, answer: The number of sides is 6, label: true}
  - {input: Which ocean is the deepest?, reference: the Pacific, answer: It is the Pacific, label: true}
  - {input: Who wrote Kokoro?, reference: The author is Natsume Soseki.}
  - {input: When did the Edo period end?, reference: The Edo period ended in 1868.}
  - {input: How many strings has a violin?, reference: A violin has 4 strings.}
  - {input: Which gas do plants take in?, reference: Plants take in carbon dioxide.}
graders:
  - inspect: match
  - autoevals: Levenshtein
audit: {preset: qa, max_miss: 0.1}
