import { type EChartsOption, init } from 'echarts/dist/echarts.esm.min';
import { labelMoney } from '../../../cost/price-basis.ts';
import { sanitizeLine } from '../../../diagnostics/printable.ts';
import { filterPresent } from '../../../report/wording/lists.ts';
import { formatWindow, SYNTHETIC } from '../../../report/wording/scope.ts';
import type { Results } from '../../../results/document.ts';
import type { CostData } from './input.ts';

const CHART_WIDTH = 820;

// An image may be shown on a light or a dark page, so it has no background and uses only mid-tones.
export const TEXT_COLOR = '#747d88';
const GRID_COLOR = 'rgba(128, 136, 146, 0.25)';
export const COLORS = ['#3f86d9', '#1f9e8a', '#9270d8', '#c38a12', '#cf62a5'] as const;
export const NEUTRAL_COLOR = '#8c959f';
export const ALERT_COLOR = '#e0524d';

export interface Caption {
  readonly title: string;
  readonly subtitle: string;
}

/** A chart can be copied out of its page, so it carries its own unit, window and caveats. */
export function createCaption(
  title: string,
  data: Pick<CostData, 'unit' | 'window' | 'issue' | 'evidence'>,
  { synthetic }: Results,
): Caption {
  const partial = data.issue && 'on partial evidence';
  const subtitle = filterPresent([
    labelMoney(data.unit, data.evidence.pricing),
    formatWindow(data),
    partial,
    synthetic && SYNTHETIC,
  ]);
  return { title, subtitle: subtitle.join(' · ') };
}

/** Truncates in the middle, since long names usually differ at their ends. */
export function truncateLabel(text: string, length: number): string {
  const characters = [...sanitizeLine(text)];
  const head = Math.ceil(length * 0.6);
  return (
    characters.length > length ? characters.toSpliced(head, characters.length - length + 1, '…') : characters
  ).join('');
}

/** `3 Nov`. The subtitle has the year. */
export const formatDayLabel = (instant: number): string =>
  new Date(instant).toUTCString().slice(5, 11).replace(/^0/, '');

export const valueAxis = {
  type: 'value',
  axisLine: { show: false },
  axisTick: { show: false },
  axisLabel: { color: TEXT_COLOR },
  splitLine: { lineStyle: { color: GRID_COLOR } },
} as const;

export const createCategoryAxis = (data: readonly string[]) =>
  ({
    type: 'category',
    data: [...data] as string[],
    axisLabel: { color: TEXT_COLOR },
    axisLine: { lineStyle: { color: NEUTRAL_COLOR } },
    axisTick: { show: false },
  }) as const;

/** An SVG file. The same chart always gives the same bytes. */
export function renderChart({ title, subtitle }: Caption, height: number, option: EChartsOption): string {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: CHART_WIDTH, height, locale: 'EN' });
  try {
    chart.setOption({
      animation: false,
      textStyle: { fontFamily: 'Helvetica, Arial, sans-serif' },
      title: {
        text: truncateLabel(title, 90),
        subtext: subtitle,
        left: 0,
        top: 0,
        textStyle: { color: TEXT_COLOR, fontSize: 15 },
        subtextStyle: { color: TEXT_COLOR, fontSize: 12 },
      },
      legend: { type: 'plain', left: 0, bottom: 0, itemGap: 14, itemHeight: 10, textStyle: { color: TEXT_COLOR } },
      grid: { left: 8, right: 24, top: 64, bottom: 56, outerBoundsMode: 'same', outerBoundsContain: 'axisLabel' },
      ...option,
    });
    return `${removeGeneratedIds(chart.renderToSVGString())}\n`;
  } finally {
    chart.dispose();
  }
}

/** ECharts numbers its ids and hover styles with a global counter, which would make the output non-deterministic. */
const removeGeneratedIds = (svg: string): string =>
  svg
    .replace(/<style [\s\S]*?<\/style>\n?/, '')
    .replace(/<[^>]*>/g, (tag) => tag.replace(/ (?:class|ecmeta_\w+)="[^"]*"/g, '').replace(/\bzr\d+-/g, ''));
