import "./gauge.js";
import "./number.js";
