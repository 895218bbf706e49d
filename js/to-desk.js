// A result's link and the mark book's address name lesson.html. Both are the desk's, and going there
// at once spares a start of Python.
"use strict";
{
  const asked = new URLSearchParams(location.search);
  if (asked.get("results")?.trim() === "1" || location.hash.startsWith("#result")) {
    asked.delete("results");
    asked.set("view", "marks");
    location.replace(`teacher.html?${asked}${location.hash}`);
  }
}
