"""A keyword router, standing in for a model. The suite shows two things that it gets wrong."""

import re

from saiten import Answer, ToolCall

CITIES = {"Oslo": "Oslo", "Chicago": "Chicago", "Taipei|台北": "Taipei", "Sapporo|札幌": "Sapporo"}


def answer(prompt):
    city = next((name for pattern, name in CITIES.items() if re.search(pattern, prompt)), None)
    if city is None:
        return "I can look up the weather for you."
    if days := re.search(r"(\d+) days", prompt):
        call = ToolCall("forecast", {"city": city, "days": int(days[1])})
    elif re.search("tomorrow|明日|明天", prompt):
        call = ToolCall("forecast", {"city": city, "days": 1})
    else:
        unit = {"unit": "fahrenheit"} if "fahrenheit" in prompt.lower() else {}
        call = ToolCall("current_weather", {"city": city, **unit})
    return Answer(tool_calls=(call,))
