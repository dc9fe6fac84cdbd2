classes:
  OperatingSystem:
    labels: [operating system, operating systems]
    instances: [Linux, Microsoft Windows, MS-DOS, FreeBSD, Solaris]
