// The rules in brief, and a house's own.

import { cardFace } from "./art/cards.js";
import { emblem } from "./art/counters.js";
import { figures, h } from "./dom.js";
import { chanceName, money, named, percent, t } from "./language.js";
import { dialog } from "./notices.js";

export const CHANCES = ["noir", "couleur", "inverse", "rouge"];

const SKETCHES = {
  rows: () => [["KS", "7H", "9C", "6D"].map(cardFace), h("b.total", 32)],
  chances: () => CHANCES.map(emblem),
  refait: () => [h("b.total", 31), "=", h("b.total.rouge", 31)],
};

export function ruleSteps() {
  const step = ([name, sketch]) =>
    h("li", h("div.sketch", { "aria-hidden": "true" }, sketch()), h("h2", t(`rule.${name}.title`)), h("p", t(`rule.${name}`)));
  return h("ol.steps", Object.entries(SKETCHES).map(step));
}

export function limitsOf({ minimum, maximum, currency }) {
  const sums = { minimum: minimum && money(minimum), maximum: maximum && money(maximum) };
  const key = minimum && maximum ? "both" : minimum ? "minimum" : maximum ? "maximum" : "none";
  return t(`limits.${key}`, { ...sums, currency: named("currency", currency) });
}

export function houseFacts(house) {
  const rate = Number(house.insurance_rate);
  const prison = house.prison_depth
    ? [t(`facts.${house.beyond_depth}`, { depth: house.prison_depth }), house.prison_move && t("facts.move")]
    : [t("facts.no_prison")];
  const insurance = [
    t("facts.premium", { rate: percent(rate, Math.max(0, house.insurance_rate.length - 4)) }),
    house.minimum_premium !== "0" && t("facts.least_premium", { least: money(house.minimum_premium) }),
    house.insurable_from !== "0" && t("facts.insurable", { least: money(house.insurable_from) }),
    house.premium_on_apres === "spent" && t("facts.spent"),
  ];
  const shoe = [
    t("facts.packs", house),
    house.burn > 0 && t("facts.burn", house),
    house.reserve > 0 && t("facts.reserve", house),
  ];
  const rows = { stakes: [limitsOf(house)], prison, insurance, shoe, bank: [house.capital && money(house.capital)] };
  return h("dl.facts", Object.entries(rows).filter(([, facts]) => facts[0])
    .map(([name, facts]) => [h("dt", t(`facts.of_${name}`)), h("dd", facts.filter(Boolean).join(t("and_also")))]));
}

export function showRules(house) {
  const chance = (name) => h("li", emblem(name), h("p", h("b", chanceName(name)), " ", t(`wins_if.${name}`)));
  const keys = [["1 2 3 4", "stake"], ["D", "deal"], ["U", "undo"], ["R", "repeat"]];
  const box = dialog(".wide", t("rules"),
    ruleSteps(),
    h("ul.legend", CHANCES.map(chance)),
    ["prison", "insurance", "calls", "edge"].map((name) => [h("h3", t(`rule.${name}.title`)), h("p", t(`rule.${name}`))]),
    house && [h("h3", named("house", house.name)), houseFacts(house)],
    h("h3", t("keys")),
    figures([], keys.map(([key, what]) => [h("kbd", key), t(`keys.${what}`)]), { class: "words" }));
  box.scrollTop = 0;
}
