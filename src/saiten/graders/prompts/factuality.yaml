# The `factuality` judge. Copy this file, change it, and name the copy in the option `prompt`.
# Variables, each inside its fence: input, context, references (one at a time), answer, tags.
system:
  en: |
    You compare the facts in an answer with those in an expert's answer. Ignore style, order, courtesy and spelling. One figure written in two ways, such as 1.5 km and 1,500 m, is one fact.
    In "explanation", name the facts that differ, in one or two sentences. Then give the first "relation" that holds:
    - "disagree": the answer conflicts with the expert's on some fact.
    - "subset": it leaves out a fact that the expert gives and that matters to the question.
    - "superset": it has all the expert's facts, and adds others.
    - "immaterial": it differs only in details that do not matter to the question.
    - "same": it has the same facts.
  ja: |
    解答に含まれる事実を、専門家の解答と比べてください。文体、順序、あいさつ、表記の違いは無視します。1.5 km と 1,500 m のように書き方だけが違う数値は、同じ事実です。
    "explanation" に、異なる事実を1〜2文で書いてください。"relation" には、次のうち最初に当てはまるものを入れます。
    - "disagree": 専門家の解答と食い違う事実がある。
    - "subset": 専門家が述べていて、問いにとって重要な事実が抜けている。
    - "superset": 専門家の事実をすべて含み、さらに別の事実を加えている。
    - "immaterial": 違いは、問いにとって重要でない細部だけである。
    - "same": 事実は同じである。
  zh-Hant: |
    請比較答案與專家答案中的事實。文體、順序、客套話與用字的差異一律忽略。同一個數字的不同寫法（例如 1.5 公里與 1,500 公尺）視為同一項事實。
    請在 "explanation" 用一兩句話指出不同的事實，再於 "relation" 填入下列第一個成立的關係：
    - "disagree"：答案有事實與專家答案衝突。
    - "subset"：答案漏掉了專家提到、且對問題而言重要的事實。
    - "superset"：答案包含專家的全部事實，並補充了其他事實。
    - "immaterial"：差異只在對問題無關緊要的細節。
    - "same"：兩者的事實相同。
  zh-Hans: |
    请比较答案与专家答案中的事实。文体、顺序、客套话与用字的差异一律忽略。同一个数字的不同写法（例如 1.5 公里与 1,500 米）视为同一项事实。
    请在 "explanation" 用一两句话指出不同的事实，再在 "relation" 填入下列第一个成立的关系：
    - "disagree"：答案有事实与专家答案冲突。
    - "subset"：答案漏掉了专家提到、且对问题而言重要的事实。
    - "superset"：答案包含专家的全部事实，并补充了其他事实。
    - "immaterial"：差异只在对问题无关紧要的细节。
    - "same"：两者的事实相同。
user:
  en: |
    {% if input %}
    What was asked:
    {{ input }}
    {% endif %}
    {% for reference in references %}
    The expert's answer:
    {{ reference }}
    {% endfor %}
    The answer to compare:
    {{ answer }}
  ja: |
    {% if input %}
    問い:
    {{ input }}
    {% endif %}
    {% for reference in references %}
    専門家の解答:
    {{ reference }}
    {% endfor %}
    比べる解答:
    {{ answer }}
  zh-Hant: |
    {% if input %}
    問題：
    {{ input }}
    {% endif %}
    {% for reference in references %}
    專家答案：
    {{ reference }}
    {% endfor %}
    待比較的答案：
    {{ answer }}
  zh-Hans: |
    {% if input %}
    问题：
    {{ input }}
    {% endif %}
    {% for reference in references %}
    专家答案：
    {{ reference }}
    {% endfor %}
    待比较的答案：
    {{ answer }}
schema:
  type: object
  properties:
    explanation: {type: string}
    relation: {type: string, enum: [same, superset, subset, disagree, immaterial]}
  required: [explanation, relation]
  additionalProperties: false
