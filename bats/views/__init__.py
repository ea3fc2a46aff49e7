"""Results as people and programs read them: terminal, HTML, prompts and plots."""
