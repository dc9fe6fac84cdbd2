classes:
  ProgrammingLanguage:
    labels: [programming language, programming languages]
    instances: [Python, Java, C++, Fortran, Lisp]
