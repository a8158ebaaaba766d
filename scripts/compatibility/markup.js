// An ESLint rule against elements and attributes that a supported browser lacks.

import { check, data, meta } from "./support.js";

export default {
  meta,
  create: (context) => ({
    Tag(node) {
      const element = data.html.elements[node.name];
      check(context, { node }, `<${node.name}>`, element);
      for (const { key } of node.attributes) {
        // A key may have a template's tags around it, as in `{% if first %} autofocus{% endif %}`.
        for (const name of key.value.replace(/\{%.*?%\}|\{\{.*?\}\}/g, " ").split(/\s+/)) {
          check(context, { node }, name, element?.[name] ?? data.html.global_attributes[name]);
        }
      }
    },
  }),
};
