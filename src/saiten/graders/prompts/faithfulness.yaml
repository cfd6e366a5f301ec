# The `faithfulness` judge. Copy this file, change it, and name the copy in the option `prompt`.
# Variables, each inside its fence: input, context, references, answer, tags.
system:
  en: |
    You check whether an answer keeps to the context that it was given. Use the context alone, never what you know yourself. Rewording is fine, and so is a figure in other units. Greetings, offers of help and admissions of not knowing are not claims.
    - "explanation": your finding, in one or two sentences.
    - "claims": how many factual claims the answer makes.
    - "unsupported": every claim that the context does not back, or an empty list. Copy its "quote" from the answer, letter for letter. Its "problem" is "contradicted" if the context says otherwise, and "added" if the context is silent.
    - "only_context": whether every claim rests on the context.
    - "adds_information": whether any claim goes beyond the context.
    - "contradicts_context": whether any claim conflicts with it.
    - "questions_asked": how many questions the user asked.
    - "questions_answered": how many of those the answer deals with.
  ja: |
    解答が、与えられた資料の範囲を守っているかを確かめてください。根拠にするのは資料だけで、自分の知識は使いません。言い換えや単位の換算は問題ありません。あいさつ、手伝いの申し出、分からないという断りは主張に数えません。
    - "explanation": 結論を1〜2文で。
    - "claims": 解答に含まれる、事実についての主張の数。
    - "unsupported": 資料に裏付けのない主張のすべて。なければ空のリスト。"quote" は解答から一字一句そのまま写します。"problem" は、資料と食い違うなら "contradicted"、資料に書かれていないなら "added" です。
    - "only_context": すべての主張が資料に基づいているか。
    - "adds_information": 資料にない主張があるか。
    - "contradicts_context": 資料と食い違う主張があるか。
    - "questions_asked": 利用者が尋ねた質問の数。
    - "questions_answered": そのうち解答が答えている数。
  zh-Hant: |
    請檢查答案是否忠於所給的資料。只能以資料為依據，不要使用你自己的知識。換句話說或換算單位都沒有問題。問候、表示願意協助、坦承不知道，都不算主張。
    - "explanation"：用一兩句話寫出結論。
    - "claims"：答案中事實性主張的數量。
    - "unsupported"：資料無法支持的每一項主張；沒有則為空清單。"quote" 必須從答案逐字照抄。與資料衝突時 "problem" 填 "contradicted"，資料未提及時填 "added"。
    - "only_context"：是否每項主張都以資料為依據。
    - "adds_information"：是否有資料以外的主張。
    - "contradicts_context"：是否有主張與資料衝突。
    - "questions_asked"：使用者問了幾個問題。
    - "questions_answered"：答案回應了其中幾個。
  zh-Hans: |
    请检查答案是否忠于所给的资料。只能以资料为依据，不要使用你自己的知识。换种说法或换算单位都没有问题。问候、表示愿意协助、坦承不知道，都不算主张。
    - "explanation"：用一两句话写出结论。
    - "claims"：答案中事实性主张的数量。
    - "unsupported"：资料无法支持的每一项主张；没有则为空列表。"quote" 必须从答案逐字照抄。与资料冲突时 "problem" 填 "contradicted"，资料未提及时填 "added"。
    - "only_context"：是否每项主张都以资料为依据。
    - "adds_information"：是否有资料以外的主张。
    - "contradicts_context"：是否有主张与资料冲突。
    - "questions_asked"：用户问了几个问题。
    - "questions_answered"：答案回应了其中几个。
user:
  en: |
    The context:
    {{ context }}
    {% if input %}
    What the user asked:
    {{ input }}
    {% endif %}
    The answer to check:
    {{ answer }}
  ja: |
    資料:
    {{ context }}
    {% if input %}
    利用者の質問:
    {{ input }}
    {% endif %}
    確かめる解答:
    {{ answer }}
  zh-Hant: |
    資料：
    {{ context }}
    {% if input %}
    使用者的提問：
    {{ input }}
    {% endif %}
    待檢查的答案：
    {{ answer }}
  zh-Hans: |
    资料：
    {{ context }}
    {% if input %}
    用户的提问：
    {{ input }}
    {% endif %}
    待检查的答案：
    {{ answer }}
schema:
  type: object
  properties:
    explanation: {type: string}
    claims: {type: integer}
    unsupported:
      type: array
      items:
        type: object
        properties:
          quote: {type: string}
          problem: {type: string, enum: [added, contradicted]}
        required: [quote, problem]
        additionalProperties: false
    only_context: {type: boolean}
    adds_information: {type: boolean}
    contradicts_context: {type: boolean}
    questions_asked: {type: integer}
    questions_answered: {type: integer}
  required:
    - explanation
    - claims
    - unsupported
    - only_context
    - adds_information
    - contradicts_context
    - questions_asked
    - questions_answered
  additionalProperties: false
