classes:
  Tree:
    labels: [tree, trees]
    instances: [oak, maple, birch, pine, willow]
