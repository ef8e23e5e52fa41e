import { html } from './html';

/** Nothing is told by colour alone, so the page reads the same from a black-and-white printer. */
export const STYLE = html`<style>
  @page {
    margin: 16mm 15mm 18mm;
    font:
      8pt system-ui,
      sans-serif;
    color: #555;
    @bottom-left {
      content: 'okay-guard audit report';
    }
    @bottom-right {
      content: 'Page ' counter(page) ' of ' counter(pages);
    }
  }
  html {
    font:
      15px/1.45 system-ui,
      'Segoe UI',
      'Liberation Sans',
      sans-serif;
    color: #1b1f24;
    background: #fff;
    print-color-adjust: exact;
  }
  body {
    max-width: 60rem;
    margin: 2rem auto;
    padding: 0 1rem;
    overflow-wrap: break-word;
  }
  h1 {
    font-size: 2rem;
    margin: 0;
  }
  h2 {
    font-size: 1.25rem;
    margin: 2rem 0 0.6rem;
    padding-bottom: 0.2rem;
    border-bottom: 2px solid;
  }
  h3 {
    font-size: 1rem;
    margin: 1.2rem 0 0.3rem;
  }
  h2,
  h3,
  h2 + p,
  h3 + p,
  p:has(+ .policy) {
    break-after: avoid;
  }
  p,
  pre,
  tr,
  svg,
  li,
  .policy > * {
    break-inside: avoid;
  }
  #approvals-rest,
  tr:has(.many) {
    break-inside: auto;
  }
  p,
  ul,
  pre,
  .policy {
    margin: 0.4rem 0;
  }
  ul {
    padding-left: 1.2rem;
  }
  a {
    color: inherit;
  }
  .period {
    font-size: 1.2rem;
  }
  .small {
    font-size: 0.88em;
    color: #4d5560;
  }
  code,
  pre {
    font:
      0.88em/1.4 ui-monospace,
      Consolas,
      'Liberation Mono',
      monospace;
    overflow-wrap: anywhere;
  }
  pre {
    white-space: pre-wrap;
    padding: 0.5rem 0.7rem;
    background: #f4f5f7;
  }
  .word {
    display: inline-block;
  }
  bdi {
    overflow-wrap: anywhere;
  }
  dl {
    display: grid;
    grid-template-columns: 9.5rem minmax(0, 1fr);
    margin: 0.8rem 0;
  }
  dt,
  dd {
    margin: 0;
    padding: 0.35rem 0;
    border-top: 1px solid #d9dde3;
  }
  dt {
    font-weight: 600;
    padding-right: 1rem;
  }
  dd p {
    margin: 0 0 0.2rem;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    margin: 0.6rem 0;
    font-size: 0.93rem;
  }
  th,
  td {
    text-align: left;
    vertical-align: top;
    padding: 0.3rem 0.5rem;
    border-bottom: 1px solid #d9dde3;
  }
  th {
    background: #eef0f3;
    vertical-align: bottom;
  }
  .figure {
    text-align: right;
    font-variant-numeric: tabular-nums;
  }
  td.figure,
  time {
    white-space: nowrap;
  }
  .exceptions table,
  #approvals-each {
    table-layout: fixed;
  }
  .exceptions th:nth-child(1) {
    width: 23%;
  }
  .exceptions th:nth-child(3) {
    width: 7%;
  }
  .exceptions th:nth-child(4) {
    width: 30%;
  }
  #approvals-each th:is(:nth-child(1), :nth-child(4)) {
    width: 11%;
  }
  #approvals-each th:nth-child(2) {
    width: 33%;
  }
  #approvals-each th:nth-child(3) {
    width: 15%;
  }
  #days td,
  #days th {
    padding-block: 0.1rem;
  }
  .good {
    color: #116329;
  }
  .warn {
    color: #8a4b00;
  }
  .bad {
    color: #b3151b;
  }
  .alarm {
    border: 2px solid #b3151b;
    padding: 0.6rem 0.8rem;
    margin: 1rem 0;
  }
  .policy {
    border: 1px solid #d9dde3;
  }
  .policy > * {
    display: grid;
    grid-template-columns: 3.2em 1.4em minmax(0, 1fr);
    text-decoration: none;
  }
  .policy code {
    white-space: pre-wrap;
  }
  .policy code:first-child {
    text-align: right;
    padding-right: 0.6em;
    color: #4d5560;
  }
  .policy ins {
    background: #dff5e3;
  }
  .policy del {
    background: #fde4e4;
  }
  .policy hr {
    margin: 0;
    border: 0;
    border-top: 1px dashed #9aa2ad;
  }
  svg {
    width: 100%;
    font-size: 11px;
    fill: #4d5560;
  }
  svg line {
    stroke: #d9dde3;
  }
  .allow {
    fill: #7fb3dd;
  }
  .ask {
    fill: #c47a00;
  }
  .block {
    fill: #7a0f14;
  }
  .imported {
    fill: #eef0f3;
    stroke: #6b7480;
    stroke-width: 0.6;
  }
  @media print {
    html {
      font-size: 9.5pt;
    }
    body {
      margin: 0;
      padding: 0;
      max-width: none;
    }
    a {
      text-decoration: none;
    }
  }
  @media screen and (max-width: 40rem) {
    section {
      overflow-x: auto;
    }
    table,
    svg {
      min-width: 38rem;
    }
    dl {
      display: block;
    }
    dd {
      border: 0;
      padding-top: 0;
    }
  }
</style>`;
