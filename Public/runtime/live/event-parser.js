/** @typedef {{ type: string, data: string, id: string | null }} ServerEvent */

/**
 * Reads the server's event stream, whose lines end in LF, from chunks cut anywhere.
 * @param {(event: ServerEvent) => void} receive
 * @returns {(chunk: Uint8Array) => boolean} Says whether the chunk ended with a whole event.
 */
export function eventParser(receive) {
  const decoder = new TextDecoder();
  let unfinished = "";
  return (chunk) => {
    const blocks = (unfinished + decoder.decode(chunk, { stream: true })).split("\n\n");
    unfinished = blocks.pop() || "";
    for (const block of blocks) {
      /** @type {ServerEvent} */
      const event = { type: "message", data: "", id: null };
      for (const line of block.split("\n")) {
        const colon = line.indexOf(":");
        const field = line.slice(0, colon);
        const value = line.slice(colon + 1).trim();
        if (field === "event") event.type = value;
        else if (field === "data") event.data += value;
        else if (field === "id") event.id = value;
      }
      if (event.data) receive(event);
    }
    return unfinished === "";
  };
}
