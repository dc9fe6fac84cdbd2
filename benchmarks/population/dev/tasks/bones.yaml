classes:
  Bone:
    labels: [bone, bones]
    instances: [femur, tibia, humerus, clavicle, mandible]
