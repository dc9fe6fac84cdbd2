classes:
  Pharaoh:
    labels: [pharaoh, pharaohs]
    instances: [Tutankhamun, Ramesses II, Khufu, Akhenaten, Hatshepsut]
