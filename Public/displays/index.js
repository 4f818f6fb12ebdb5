import "./display-detail.js";
import "./display-list.js";
