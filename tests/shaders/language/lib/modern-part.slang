implementing included_language;
int second() { return (1, 2)._1; }
