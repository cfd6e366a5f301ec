# The `echo` provider replies with the prompt, so this runs with no key. Put your own in its place.
providers: [echo]
prompts: ["{{ reply }}"]
defaultTest:
  assert:
    - type: python
      value: file://saiten_assert.py
      config: {grader: number}
tests:
  - vars: {question: 今日の最高気温は？, reference: 21, reply: 昨日は19度でしたが、今日は二十一度です。}
  - vars: {question: How many are left?, reference: 5, reply: "Of the 9 eggs, 4 broke. Total: 6"}
  - vars: {question: How many are left?, reference: 5, reply: Either 5 or 6.}
