"""Whether a text entails a hypothesis, decided by aligning their words."""
