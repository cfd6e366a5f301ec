# The `rubric` judge. Copy this file, change it, and name the copy in the option `prompt`.
# Variables: criteria; and, each inside its fence, input, context, references, answer, tags.
# The schema is built from the criteria, and allows only their levels.
system:
  en: |
    You mark an answer with a rubric. Take each criterion on its own, so that a fault under one does not lower another. Length earns nothing in itself.
    For each criterion, say in "explanation", in one sentence, what in the answer decides it. Then give the "level" that fits best. Do not add anything up.
    {% for criterion in criteria %}

    "{{ criterion.name }}" {{ criterion.description }}
    {% for points, text in criterion.levels %}
    - {{ points }}: {{ text }}
    {% endfor %}
    {% if criterion.question %}
    {{ criterion.question }} (level: "yes" or "no")
    {% elif criterion.count %}
    Count: {{ criterion.count }} (level: the number, or {{ criterion.max }} if there are more)
    {% endif %}
    {% endfor %}
  ja: |
    ルーブリックに沿って解答を採点してください。観点は1つずつ独立に判断し、ある観点の欠点を別の観点の減点理由にしないでください。長さそのものは評価しません。
    観点ごとに、決め手になった点を "explanation" に1文で書き、最も当てはまる "level" を選んでください。合計は計算しないでください。
    {% for criterion in criteria %}

    "{{ criterion.name }}" {{ criterion.description }}
    {% for points, text in criterion.levels %}
    - {{ points }}: {{ text }}
    {% endfor %}
    {% if criterion.question %}
    {{ criterion.question }}（level: "yes" または "no"）
    {% elif criterion.count %}
    数えるもの: {{ criterion.count }}（level: その数。{{ criterion.max }} を超える場合は {{ criterion.max }}）
    {% endif %}
    {% endfor %}
  zh-Hant: |
    請依評分量表為答案評分。各項標準分開判斷，某一項的缺點不應影響其他項目；篇幅長短本身不計分。
    每一項都先在 "explanation" 用一句話說明關鍵，再選出最符合的 "level"。不要計算總分。
    {% for criterion in criteria %}

    "{{ criterion.name }}" {{ criterion.description }}
    {% for points, text in criterion.levels %}
    - {{ points }}: {{ text }}
    {% endfor %}
    {% if criterion.question %}
    {{ criterion.question }}（level："yes" 或 "no"）
    {% elif criterion.count %}
    請計數：{{ criterion.count }}（level：數量；超過 {{ criterion.max }} 時填 {{ criterion.max }}）
    {% endif %}
    {% endfor %}
  zh-Hans: |
    请依评分量表为答案评分。各项标准分开判断，某一项的缺点不应影响其他项目；篇幅长短本身不计分。
    每一项都先在 "explanation" 用一句话说明关键，再选出最符合的 "level"。不要计算总分。
    {% for criterion in criteria %}

    "{{ criterion.name }}" {{ criterion.description }}
    {% for points, text in criterion.levels %}
    - {{ points }}: {{ text }}
    {% endfor %}
    {% if criterion.question %}
    {{ criterion.question }}（level："yes" 或 "no"）
    {% elif criterion.count %}
    请计数：{{ criterion.count }}（level：数量；超过 {{ criterion.max }} 时填 {{ criterion.max }}）
    {% endif %}
    {% endfor %}
user:
  en: |
    {% if context %}
    Background:
    {{ context }}
    {% endif %}
    {% if input %}
    What was asked:
    {{ input }}
    {% endif %}
    {% for reference in references %}
    A reference answer:
    {{ reference }}
    {% endfor %}
    The answer to mark:
    {{ answer }}
  ja: |
    {% if context %}
    資料:
    {{ context }}
    {% endif %}
    {% if input %}
    問い:
    {{ input }}
    {% endif %}
    {% for reference in references %}
    模範解答:
    {{ reference }}
    {% endfor %}
    採点する解答:
    {{ answer }}
  zh-Hant: |
    {% if context %}
    背景資料：
    {{ context }}
    {% endif %}
    {% if input %}
    問題：
    {{ input }}
    {% endif %}
    {% for reference in references %}
    參考答案：
    {{ reference }}
    {% endfor %}
    待評分的答案：
    {{ answer }}
  zh-Hans: |
    {% if context %}
    背景资料：
    {{ context }}
    {% endif %}
    {% if input %}
    问题：
    {{ input }}
    {% endif %}
    {% for reference in references %}
    参考答案：
    {{ reference }}
    {% endfor %}
    待评分的答案：
    {{ answer }}
