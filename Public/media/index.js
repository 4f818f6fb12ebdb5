import "./iframe.js";
import "./image.js";
