// The headings that the board reads in item.md and plan.md, in English and in Simplified and Traditional Chinese.
import type { Section } from './markdown';

export type PartName = 'goal' | 'notDoing' | 'options' | 'decisions' | 'steps' | 'acceptance';

const HEADINGS: Record<PartName, { english: RegExp; chinese: RegExp }> = {
  goal: {
    english: /^goal/i,
    chinese: /^(总体|總體|需求|任务|任務|本次)?(目标|目標|目的)$/,
  },
  notDoing: {
    english: /not (being )?do|^non-?goals|^out of scope/i,
    chinese:
      /^((本次|明确|明確|暂|暫)?不(做|包含|包括|涉及)(的?(事|事情|事项|事項|内容|內容|范围|範圍)|什么|什麼)?|非(目标|目標)|(不在|超出)(本次)?(范围|範圍)之?[内內]?|(范围|範圍)之?外|排除(项|項|范围|範圍))$/,
  },
  options: {
    english: /^(options|alternatives)/i,
    chinese:
      /^((备选|備選|可选|可選|候选|候選|替代|其他)方案|选项|選項|(方案|选项|選項)(对比|對比|比较|比較|选型|選型|权衡|權衡))$/,
  },
  decisions: {
    english: /^decisions/i,
    chinese: /^(关键|關鍵|设计|設計|技术|技術|主要|已定)?(决策|決策|决定|決定)(记录|記錄|紀錄|事项|事項)?$/,
  },
  steps: {
    english: /^(implementation )?steps/i,
    chinese: /^(实施|實施|实现|實現|实作|實作|执行|執行|开发|開發|具体|具體)?(步骤|步驟)$/,
  },
  acceptance: {
    english: /^acceptance/i,
    chinese: /^(验收|驗收)(说明|說明|标准|標準|条件|條件|准则|準則|清单|清單|要求|要点|要點|项|項|项目|項目)?$/,
  },
};

/** What may stand before the words: "2.", "二、", "（二）", "第二部分：", emphasis, an emoji. */
const LEAD = /^(?:\P{L}|第?[一二三四五六七八九十\d]+(?:部分|[章节節]|(?=\P{L})))+/u;
/** Chinese has no spaces, so "目标用户" is no goal, while "背景与目标" and "验收标准（草案）：" name one part each. */
const BETWEEN_PHRASES = /[\P{Script=Han}与與和及]+/u;

/** An English heading comes first, so that a list which a report was made against stays the one that is read. */
export function findPart(sections: readonly Section[], name: PartName): Section | undefined {
  const { english, chinese } = HEADINGS[name];
  const words = ({ heading }: Section): string => heading.replace(LEAD, '');
  const isChinese = (section: Section): boolean =>
    words(section)
      .replace(/(?<=\p{Script=Han})\s*[:：(（].*/u, '')
      .split(BETWEEN_PHRASES)
      .some((phrase) => chinese.test(phrase));
  return sections.find((section) => english.test(words(section))) ?? sections.find(isChinese);
}

/** Whether a part's heading is only its name. "Steps we skip" and "Goal: drop the old table" say more. */
export function isBareLabel(heading: string, name: PartName): boolean {
  const { english, chinese } = HEADINGS[name];
  const words = heading.replace(LEAD, '').replace(/[\s:：*_]+$/, '');
  return chinese.test(words) || ['', 's'].includes(words.replace(english, ''));
}
