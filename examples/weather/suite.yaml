# Does a model call the right weather tool, with the right arguments, and only when it should?
# With no key, a keyword router answers. Try a real model with --model.
tools: tools.json
models: [python:router.py:answer]
graders: [tool-call]
cases:
  - id: now
    input: What is it like outside in Oslo right now?
    reference: {name: current_weather, arguments: {city: Oslo}}
  - id: unit
    input: How warm is Chicago at the moment, in Fahrenheit?
    reference: {name: current_weather, arguments: {city: Chicago, unit: fahrenheit}}
  - id: days
    input: Give me the weather in Oslo for the next 5 days.
    reference: {name: forecast, arguments: {city: Oslo, days: 5}}
  - id: japanese
    input: 明日の札幌の天気を教えてください。
    reference: {name: forecast, arguments: {city: Sapporo, days: 1}}
  - id: chinese
    input: 台北現在幾度？
    reference: {name: current_weather, arguments: {city: Taipei}}
  - id: days-in-words
    input: Will it rain in Taipei over the next three days?
    reference: {name: forecast, arguments: {city: Taipei, days: 3}}
  - id: thanks
    input: Thanks, that is all I needed.
    reference: none
  - id: not-weather
    input: Which country is Oslo the capital of?
    reference: none
