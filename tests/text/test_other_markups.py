import pytest

RST = """\
=====
Guide
=====

:Author: Nobody
:Version: 1

.. contents::
   :local:

.. a comment
   goes on

Call :func:`~a.run` or ``go()`` as `the site <https://a.org>`_ and
:ref:`this part <b>` say [1]_. Press :guilabel:`Save` in |name|::

    code = 1

.. warning:: It is *hot*.
   Take care.

.. versionchanged:: 2.1
   It is new.

.. py:function:: run(a,
                     b)
   :async:

   Starts it.

   :param a: The first.

.. figure:: a.png
   :alt: Unseen

   A map.

.. special::

   This one is made of words.

.. plot::

   import a

.. include:: /etc/hostname

>>> 1 + 1
2

+------+--------+
| Left | Right  |
| side | side   |
+------+--------+

.. [1] A note.
.. |name| replace:: Tool
"""
FROM_RST = (
    "Guide|Call thing or thing as the site and this part say.|Press Save in thing:|It is hot.|Take care.|It is new.|"
    "Starts it.|The first.|A map.|This one is made of words.|Left side|Right side|A note."
)
LATEX = r"""\documentclass{article}
\newcommand{\open}{\begin{itemize}}
\title{Bees}\author{A. Name}
\begin{document}
\maketitle
\section*{First part}\label{sec:a}
We saw 5\% of
them\footnote{Not all.} in a caf\'e~\cite[p.~3]{a}. % why
\ours{} finds $x^2$ in Table~\ref{b} and {\bf bold} \term[a]{new}{words}.

\noindent See ``the \href{http://a.org/%20}{site}'' or \verb|%a| --- now.
\begin{equation} a = b \end{equation}
\begin{lstlisting}[language=C]
int a; { %
\end{lstlisting}
\begin{itemize}[noitemsep]
  \item One item
  \item[Two] items
\end{itemize}
\begin{table}[ht]\centering
\begin{tabular}{l|r} \hline Left & Right \\ Down & $1$ \\ \end{tabular}
\includegraphics[width=2cm]{a.png}\caption{A map.}
\end{table}
\end{document}
Notes to self.
"""
FROM_LATEX = (
    "Bees|First part|We saw 5% of them in a café.|Thing finds thing in Table thing and bold new words.|"
    'See "the site" or thing — now.|One item|Two items|Left|Right|Down|A map.|Not all.'
)
ASCIIDOC = """\
= Guide
A Name <a@b.org>
:toc:

// why
[[first]]
== First part

Run `make` on *all* of
https://a.org[the site^] in {product}.footnote:[A note.] See <<b,this part>>.

[source,sh]
----
make all

make more
----

 literal line

NOTE: Be _quick_.

.Steps
. One step
** Two steps
+
====
Inside here.
====

Term:: Its sense.

[cols="1,1"]
|===
|Left 2+|Right
|===

include::a.adoc[]
"""
FROM_ASCIIDOC = (
    "Guide|First part|Run thing on all of the site in thing.|See this part.|Be quick.|Steps|One step|Two steps|"
    "Inside here.|Term|Its sense.|Left|Right|A note."
)
SUBRIP = """\
1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>We drove all night
to the coast of</i>

2
00:00:02,000 --> 00:00:03,000 X1:1
Spain. [engine hums]

3
00:00:03,000 --> 00:00:04,000
- Are we there?
- ANN: Not yet, but...
4
00:00:04,000 --> 00:00:05,000
...we will be.
"""
WEBVTT = """\
WEBVTT - a film
Kind: captions

NOTE not spoken

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.000 align:start
<v Ann>salt &amp; <00:01.500><c>pepper</c>

00:02.000 --> 00:03.000
salt &amp; pepper
go in last
"""


@pytest.mark.parametrize(
    ("markup", "source", "expected"),
    [
        ("rst", RST, FROM_RST),
        ("latex", LATEX, FROM_LATEX),
        ("asciidoc", ASCIIDOC, FROM_ASCIIDOC),
        ("subtitles", SUBRIP, "We drove all night to the coast of Spain.|Are we there?|Not yet, but we will be."),
        ("subtitles", WEBVTT, "salt & pepper|go in last"),
    ],
    ids=["rst", "latex", "asciidoc", "subrip", "webvtt"],
)
def test_reads_the_prose_and_finds_it_in_the_source(read, markup, source, expected):
    assert read(source, markup).split("|") == expected.split("|")
