classes:
  Play:
    labels: [Shakespeare play, Shakespeare plays, Shakespeare's plays]
    instances: [Hamlet, Macbeth, Romeo and Juliet, The Tempest, A Midsummer Night's Dream]
