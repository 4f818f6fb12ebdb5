import "./clock.js";
import "./gauge.js";
import "./number.js";
