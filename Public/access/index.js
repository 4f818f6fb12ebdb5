import "./login.js";
import "./share.js";
