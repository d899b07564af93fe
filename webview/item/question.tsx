import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AnswerFlaw } from '../../src/core/answers';
import { t } from '../../src/core/language';
import type { Answer, Question } from '../../src/core/questions';
import { describeAnswerFlaw } from '../../src/core/wording/holds';
import { Icon, TextBox } from '../controls';
import { Checkbox, RadioGroup } from '../toolkit';

interface QuestionProps {
  question: Question;
  number: number;
  answer: Answer;
  flaw?: AnswerFlaw;
  onChange: (answer: Answer) => void;
}

function OptionText({ label, effect, cost, recommended }: Question['options'][number]): JSX.Element {
  return (
    <>
      <strong>{label}</strong> {recommended && <span class="chip recommended">{t('Recommended')}</span>}{' '}
      <span class="words">{effect}</span> <span class="words quiet">{t('Cost: {0}', cost)}</span>
    </>
  );
}

function Choices({ question: { type, options }, number, answer, onChange }: QuestionProps): JSX.Element {
  const single = type === 'single';
  const [otherPicked, setOtherPicked] = useState(false);
  // The palette may have chosen an option since.
  const other = Boolean(answer.text) || (otherPicked && !(single && answer.choices.length));

  function pick(at: number): void {
    const option = options[at];
    setOtherPicked(!option);
    onChange(option ? { choices: [option.label], text: '' } : { ...answer, choices: [] });
  }

  function tick(label: string, checked: boolean): void {
    const rest = answer.choices.filter((choice) => choice !== label);
    onChange({ ...answer, choices: checked ? [...rest, label] : rest });
  }

  function tickOther(checked: boolean): void {
    setOtherPicked(checked);
    if (!checked) onChange({ ...answer, text: '' });
  }

  const texts = options.map((option) => <OptionText key={option.label} {...option} />);
  return (
    <>
      {single ? (
        <RadioGroup
          labelledBy={`prompt-${number}`}
          options={[...texts, <strong key="other">{t('Other')}</strong>]}
          chosen={other ? options.length : options.findIndex(({ label }) => answer.choices.includes(label))}
          onChange={pick}
        />
      ) : (
        <>
          {options.map(({ label }, at) => (
            <Checkbox key={label} checked={answer.choices.includes(label)} onChange={(checked) => tick(label, checked)}>
              {texts[at]}
            </Checkbox>
          ))}
          <Checkbox checked={other} onChange={tickOther}>
            <strong>{t('Other')}</strong>
          </Checkbox>
        </>
      )}
      {other && (
        <TextBox
          hideLabel
          label={t('Your own answer to question {0}', number)}
          placeholder={t('Your own answer')}
          value={answer.text}
          onInput={(text) => {
            setOtherPicked(true);
            onChange({ choices: single ? [] : answer.choices, text });
          }}
        />
      )}
    </>
  );
}

export function QuestionField(props: QuestionProps): JSX.Element {
  const { question, number, answer, flaw, onChange } = props;
  return (
    <fieldset class="question" id={`question-${number}`}>
      <legend class="words" id={`prompt-${number}`}>
        {number}. {question.prompt} {question.type === 'multiple' && <span class="quiet">{t('Choose any.')}</span>}
      </legend>
      {question.type === 'text' ? (
        <TextBox
          hideLabel
          label={question.prompt}
          value={answer.text}
          onInput={(text) => onChange({ choices: [], text })}
        />
      ) : (
        <Choices {...props} />
      )}
      {flaw && (
        <p class="line" role="alert">
          <Icon name="error" tone="bad" /> {describeAnswerFlaw(number, flaw)}
        </p>
      )}
    </fieldset>
  );
}
