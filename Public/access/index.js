import "./audit.js";
import "./login.js";
import "./share.js";
