"""The optional models: a small sentence encoder, and the ways to reach a language model."""
