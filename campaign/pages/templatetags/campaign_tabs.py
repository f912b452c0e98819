from django import template

from campaign.pages.shared.tabs import tabs_for

register = template.Library()
register.simple_tag(tabs_for)
