import "./list.js";
import "./lookup.js";
import "./text.js";
import "./top-repositories.js";
