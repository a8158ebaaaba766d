// Refuses styles that name the left or the right, since a right-to-left page would not mirror them.

const SIDE = /(^|-)(left|right)(-|$)/;
const TAKES_A_SIDE = /^(text-align(-last)?|float|clear|justify-(content|items|self))$/;
const FOUR_SIDES = /^(inset|(scroll-)?(margin|padding)|border-(width|style|color))$/;

/** @param {string[]} values */
function isLopsided(property, values) {
  if (FOUR_SIDES.test(property)) return values.length === 4 && values[1] !== values[3];
  if (property !== "border-radius") return false;
  const [first, second = first, third = first, fourth = second] = values;
  return first !== second || third !== fourth;
}

export default {
  create: (context) => ({
    Declaration(node) {
      const { property } = node;
      if (property.startsWith("--")) return;
      const values = [...(node.value.children ?? [])].map((each) =>
        context.sourceCode.getText(each),
      );
      const namesASide =
        SIDE.test(property) ||
        (TAKES_A_SIDE.test(property) && values.some((value) => SIDE.test(value)));
      if (namesASide || isLopsided(property, values))
        context.report({ node, message: "Use a logical property or value, such as inline-start." });
    },
  }),
};
