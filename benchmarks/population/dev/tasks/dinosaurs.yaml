classes:
  Dinosaur:
    labels: [dinosaur, dinosaurs]
    instances: [Tyrannosaurus, Triceratops, Stegosaurus, Velociraptor, Diplodocus]
