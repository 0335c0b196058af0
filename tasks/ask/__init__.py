"""Count any kind of victim by asking a question, after Zhong et al. (2023). Only models/ needs the `ask` extra."""
