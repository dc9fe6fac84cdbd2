classes:
  President:
    labels: [president, presidents, U.S. president, President of the United States]
    instances: [George Washington, Abraham Lincoln, Theodore Roosevelt, John F. Kennedy, Ronald Reagan]
