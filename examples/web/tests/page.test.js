// The tests share one process, so that they share one browser.
import "./play.js";
import "./watch.js";
import "./review.js";
import "./files.js";
import "./storage.js";
import "./offline.js";
import "./layout.js";
