import "./language-list.js";
import "./repository-detail.js";
import "./repository-list.js";
