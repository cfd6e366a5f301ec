# A very small model answers on this computer, with no key. It gets some of these wrong.
cases:
  - {id: week, input: "How many days are there in a week?", reference: 7}
  - {id: spider, input: "How many legs does a spider have?", reference: 8}
  - {id: sum, input: "What is 12 + 15?", reference: 27}
  - {id: product, input: "What is 17 times 23?", reference: 391}
  - {id: year, input: "How many months are there in a year?", reference: 12}
  - {id: eggs, input: "I have 9 eggs and break 4. How many are left?", reference: 5}
prompt: "{{ input }} Answer in one short sentence."
models: [hf/HuggingFaceTB/SmolLM2-135M-Instruct]
params: {temperature: 0, max_tokens: 150}
graders: [number]
