import { setAttributes, updateList } from "../runtime/kit.js";

/**
 * Shows `nodes` in `container`. A node that was there before keeps its element.
 * @param {Element} container
 * @param {Views.Node[]} nodes
 * @param {Views.Scope} scope
 */
export function drawNodes(container, nodes, scope) {
  updateList(
    container,
    nodes.map((node) => ({ node, scope })),
    ({ node }) => `${node.id} ${node.type} ${JSON.stringify(node.options)}`,
    ({ node }) => {
      const { element, update } = scope.screen.drawers[node.type](node, scope);
      return {
        element,
        update({ node, scope }) {
          const values = valuesOf(node, scope);
          setAttributes(element, { hidden: Boolean(values.hidden) });
          if (update) update(values, values.disabled ? { ...scope, isDisabled: true } : scope, node);
        },
      };
    },
  );
}

/**
 * @param {Views.Node} node
 * @param {Views.Scope} scope
 */
function valuesOf(node, { screen, row }) {
  /** @type {Record<string, unknown>} */
  const values = {};
  for (const [name, { value, output, cell }] of Object.entries(node.values || {}))
    values[name] = output ? screen.follow(output) : row && cell !== undefined ? row.cells[cell] : value;
  return values;
}

let lastID = 0;

/** For tying one element to another. */
export function uniqueID() {
  lastID += 1;
  return `view-${lastID}`;
}
