/** The one view of every screen that is declared in Swift, with VitrineViews. */

import { defineScene } from "../runtime/kit.js";
import * as containers from "./containers.js";
import * as content from "./content.js";
import * as controls from "./controls.js";
import * as guests from "./guests.js";
import * as rows from "./rows.js";
import { Screen } from "./screen.js";

/** @type {Record<string, Views.Draw>} By the type of node that each draws. */
const drawers = { ...containers, ...content, ...controls, ...guests, ...rows };

defineScene("vitrine:screen", (scene) => new Screen(scene, drawers).element);
