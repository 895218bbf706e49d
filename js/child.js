// The child's game looks like itself from the first paint, before Python has read the link.
"use strict";
if (new URLSearchParams(location.search).get("child")?.trim() === "1") {
  document.documentElement.dataset.child = "";
}
