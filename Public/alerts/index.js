import "./alert-list.js";
import "./silence-form.js";
