from characters.builders.sufficiently_advanced.steps import SufficientlyAdvancedBuilder

__all__ = ["SufficientlyAdvancedBuilder"]
