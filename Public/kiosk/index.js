import "./kiosk.js";
import "./pairing.js";
import "./takeover.js";
