// The odds of the next coup, and advice on them, for the table and the tracker.

import { emblem } from "./art/counters.js";
import { figures, h } from "./dom.js";
import { chanceName, money, number, percent, signedPercent, t } from "./language.js";
import { CHANCES } from "./rules.js";

const CERTAIN = 1 - 1e-12;
const SHOWN_FROM = 5e-7;

export function oddsFigures(odds, digits = 2) {
  const ev = (value) => h("span", { class: value > 1e-12 ? "good" : "" }, signedPercent(value, digits));
  const row = (chance) =>
    [[emblem(chance), chanceName(chance)], percent(odds.wins[chance], digits), ev(odds.ev[chance]), ev(odds.ev_insured[chance])];
  const ties = ["apres", "refait", "void"].filter((result) => result !== "void" || odds.outcomes.void > SHOWN_FROM);
  return [
    figures(["", t("odds.wins"), t("odds.ev"), t("odds.insured")], CHANCES.map(row)),
    h("ul.ties", ties.map((result) => h("li", h("span", t(`result.${result}`)), " ", percent(odds.outcomes[result], digits)))),
  ];
}

function onChance({ advice, outcomes }) {
  if (outcomes.void > CERTAIN) return t("advice.void");
  const which = advice.best.length === CHANCES.length
    ? t("advice.alike")
    : t("advice.best", { chances: advice.best.map(chanceName).join(t("or")) });
  const size = percent(Math.abs(advice.ev), 2);
  const verdict = advice.favourable ? "gains" : advice.ev < -1e-12 ? "loses" : "fair";
  return `${which} ${t(`advice.${verdict}`, { size, insured: advice.insure ? t("advice.if_insured") : "" })}`;
}

function onInsurance({ stake, premium, insure, insure_from: from }) {
  const sums = { stake: money(stake), premium: premium && money(premium) };
  const verdict = t(premium ? (insure ? "advice.insure" : "advice.uninsured") : "advice.uninsurable", sums);
  return !insure && from ? `${verdict} ${t("advice.insure_from", { from: money(from) })}` : verdict;
}

function onPrisoner(advice, { chance, depth }) {
  const { worth, if_left: left, if_moved: moved, take_worth: take, move } = advice.prison[chance][depth - 1];
  const shares = { chance: chanceName(chance), worth: percent(worth, 2), left: percent(left, 2) };
  if (move) return t("advice.move", { ...shares, moved: percent(moved, 2) });
  return t(take ? "advice.take" : "advice.leave", shares);
}

export function adviceOn(odds, prisoners = []) {
  const onPrison = new Set(prisoners.map((prisoner) => onPrisoner(odds.advice, prisoner)));
  const said = [...onPrison, onChance(odds), odds.outcomes.void <= CERTAIN && onInsurance(odds.advice)];
  return h("ul.advice", said.filter(Boolean).map((sentence) => h("li", sentence)));
}

export const oddsNote = (odds) => h("p.note", t("odds.note", { cards: number(odds.cards) }));
