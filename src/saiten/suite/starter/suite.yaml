# yaml-language-server: $schema=suite.schema.json
cases: cases.csv

# With no model, the `answer` column is graded. To ask a model instead, uncomment one line.
# models: [hf/HuggingFaceTB/SmolLM2-135M-Instruct]   # on this computer; needs the `local` extra
# models: [openai/MODEL]                             # also anthropic/, gemini/, azure/, ollama/
prompt: "Answer briefly: {{ input }}"

graders:
  - number

gate: {min_score: 0.8}
