"""Having a language model read the passages that say most about their author."""
