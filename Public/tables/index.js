import "./record.js";
import "./table.js";
