import "./alert.js";
import "./not-found.js";
