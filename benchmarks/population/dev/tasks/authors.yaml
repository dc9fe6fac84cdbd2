# gold: listed subjects only
classes:
  Book:
    labels: [book, books, novel, novels]
  Author:
    labels: [author, authors, writer, writers]
relations:
  written_by:
    domain: Book
    range: Author
    functional: true
    pairs:
      - [Pride and Prejudice, Jane Austen]
      - [War and Peace, Leo Tolstoy]
      - [Moby-Dick, Herman Melville]
      - [Animal Farm, George Orwell]
      - [Oliver Twist, Charles Dickens]
