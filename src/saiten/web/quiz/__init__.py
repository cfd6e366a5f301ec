"""The translation quiz: its pages, its JSON API, and the marking behind them."""
