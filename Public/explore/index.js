import "./controls.js";
import "./section.js";
