classes:
  Philosopher:
    labels: [philosopher, philosophers]
    instances: [Plato, Aristotle, Immanuel Kant, René Descartes, Friedrich Nietzsche]
