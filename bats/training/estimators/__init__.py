"""The scikit-learn estimators, with the sets of rules and the solver behind them."""
