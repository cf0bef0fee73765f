"""Decks of slides, made from a list of (heading, lines)."""

from io import BytesIO

import pptx
from reportlab.pdfgen.canvas import Canvas

PAGES = [("Dew point", ["Air cools to saturation"]), ("Rime", ["Supercooled drops", "White ice"])]


def pdf(pages, **options):
    canvas = Canvas(file := BytesIO(), **options)
    for heading, lines in pages:
        canvas.setFontSize(12)  # the heading need not be drawn first
        for number, line in enumerate(lines):
            canvas.drawString(50, 600 - 40 * number, line)
        canvas.setFontSize(30)
        canvas.drawString(50, 700, heading)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def powerpoint(pages, hidden=()):
    deck = pptx.Presentation()
    for heading, lines in pages:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = heading, "\n".join(lines)
        slide.notes_slide.notes_text_frame.text = "A private note"
        (answer := slide.shapes.add_textbox(0, 0, 9, 9)).text = "A hidden answer"
        answer.element.nvSpPr.cNvPr.set("hidden", "1")
        if heading in hidden:
            slide.element.set("show", "0")
    deck.save(file := BytesIO())
    return file.getvalue()
