import type { Assertion } from './assertions';

/** 2 pins a value, 1 pins a part or a side of it, and 0 only asks that there is one. */
export function strengthOf({ matcher, operands }: Assertion): number {
  const expected = operands[1]?.join(' ') ?? '';
  const isNegative = /(^|\.|assert_?|is)(not|ne$)|!=/i.test(matcher) !== matcher.startsWith('unless');
  if (/(^|\.)or$/.test(matcher) || /^(expect \. any|(mock \. )?ANY$)/.test(expected)) return 0;
  if (/throw|raises|rejects/i.test(matcher))
    return operands.filter((side) => !/^(Base)?(Error|Exception)$/.test(side.join())).length;
  if (
    /(^|\.)ok$|truthy|defined|exist|instance|typeof|not\.?(to)?(be)?(null|none|nil|empty)/i.test(matcher) &&
    !/undefined/i.test(matcher)
  )
    return 0;
  if (/^(typeof|type|isinstance)$/.test(operands[0]?.[0] ?? '') || /^true$/i.test(expected)) return 0;
  if (isNegative && /^(nil|null|none|undefined)$/i.test(expected)) return 0;
  if (
    /[<>]|(^|\.|assert)in$|contain|include|match(?!\w*snapshot)|regex|greater|less|above|below|least|most|close|almost|property|called$|called(_once)?$/i.test(
      matcher,
    )
  )
    return 1;
  return isNegative ? 1 : 2;
}
